<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.harbor</groupId>
    <artifactId>harbor</artifactId>
    <version>1.4.0</version>
  </parent>
  <artifactId>harbor-plugins</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>harbor-tides</module>
  </modules>
</project>
