<?xml version="1.0" encoding="UTF-8"?>
<!-- Once a second, one of the rules whose conditions hold is drawn, by weight, and applied.
     `tempo` is that of the agent's own phrases, so these act while it leads. -->
<rules version="1" every="1">

  <rule name="A partner who keeps up gets quicker phrases">
    <when variable="coupling" above="0.85" for="4"/>
    <when variable="tempo" below="1.2"/>
    <add parameter="tempo" value="0" upto="0.01"/>
  </rule>

  <rule name="One who does not gets slower ones">
    <when variable="coupling" below="0.6" for="3"/>
    <when variable="tempo" above="0.7"/>
    <add parameter="tempo" value="-0.02"/>
  </rule>
</rules>
