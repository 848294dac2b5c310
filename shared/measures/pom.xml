<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lastro</groupId>
    <artifactId>lastro-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>lastro-measures</artifactId>
  <description>The arithmetic of queues and of rankings, which the API and the CLI share.</description>

  <dependencies>
    <dependency>
      <groupId>dev.lastro</groupId>
      <artifactId>lastro-client</artifactId>
    </dependency>
  </dependencies>
</project>
