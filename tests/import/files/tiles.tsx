<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="8" tileheight="8" tilecount="8" columns="4">
 <image source="tiles.png" width="32" height="16"/>
 <tile id="0" type="wall">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="name" value="ledge"/>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="coin">
  <properties>
   <property name="score" type="int" value="300"/>
  </properties>
  <animation>
   <frame tileid="2" duration="200"/>
   <frame tileid="3" duration="100"/>
  </animation>
 </tile>
 <tile id="4">
  <properties>
   <property name="drag" type="float" value="0.25"/>
  </properties>
  <animation>
   <frame tileid="4" duration="100"/>
   <frame tileid="5" duration="100"/>
  </animation>
 </tile>
 <tile id="6" type="marker"/>
</tileset>
