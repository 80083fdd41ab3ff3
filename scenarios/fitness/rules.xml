<?xml version="1.0" encoding="UTF-8"?>
<!-- Once a second, one of the rules whose conditions hold is drawn, by weight, and applied.
     The ranges are how far a variation may change speed or amplitude: 0.2 is by up to a fifth. -->
<rules version="1" every="1">

  <rule name="Lasting high coupling widens the range of speeds">
    <when variable="coupling" above="0.7" for="5"/>
    <add parameter="speed_range" value="0.005"/>
  </rule>

  <rule name="Lasting high coupling widens the range of amplitudes">
    <when variable="coupling" above="0.7" for="5"/>
    <add parameter="amplitude_range" value="0.005"/>
  </rule>

  <rule name="Low coupling narrows the range of speeds">
    <when variable="coupling" below="0.4" for="2"/>
    <add parameter="speed_range" value="-0.01"/>
  </rule>

  <rule name="Low coupling narrows the range of amplitudes">
    <when variable="coupling" below="0.4" for="2"/>
    <add parameter="amplitude_range" value="-0.01"/>
  </rule>

</rules>
