<?xml version="1.0" encoding="UTF-8"?>
<!-- Send /kinesync/signal/loudness, from 0 to 1. While none comes, the rule does nothing. -->
<rules version="1" every="0.25">
  <rule name="Move as large as the music is loud">
    <approach parameter="amplitude" variable="signal.loudness" value="0.3"/>
  </rule>
</rules>
