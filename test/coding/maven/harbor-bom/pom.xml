<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.harbor</groupId>
  <artifactId>harbor-bom</artifactId>
  <version>1.4.0</version>
  <packaging>pom</packaging>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.harbor</groupId>
        <artifactId>harbor-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.harbor</groupId>
        <artifactId>harbor-tides</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.harbor</groupId>
        <artifactId>harbor-web</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
