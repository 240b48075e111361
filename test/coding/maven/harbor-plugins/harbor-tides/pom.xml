<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.harbor</groupId>
    <artifactId>harbor-pdk</artifactId>
    <version>1.4.0</version>
    <relativePath>../../harbor-pdk/pom.xml</relativePath>
  </parent>
  <artifactId>harbor-tides</artifactId>
  <version>1.4.0</version>

  <dependencies>
    <dependency>
      <groupId>dev.harbor</groupId>
      <artifactId>harbor-core</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-autoconfigure</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
