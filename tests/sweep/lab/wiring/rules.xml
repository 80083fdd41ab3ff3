<rules version="1" every="0.25">
  <rule name="It speeds up">
    <when variable="pace" below="3"/>
    <add parameter="pace" value="0" upto="0.5"/>
  </rule>
</rules>
