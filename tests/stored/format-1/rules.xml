<rules version="1" every="0.5">
  <rule name="Keep it small" weight="2">
    <when variable="partner.gesture" is="dip" for="0.5"/>
    <set parameter="matching" value="0"/>
    <set parameter="amplitude" value="0.5"/>
  </rule>
</rules>
