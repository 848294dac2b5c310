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

  <artifactId>lastro-spring-ai</artifactId>
  <description>A DocumentRetriever for Spring AI that searches Lastro.</description>

  <dependencies>
    <dependency>
      <groupId>dev.lastro</groupId>
      <artifactId>lastro-client</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.ai</groupId>
      <artifactId>spring-ai-rag</artifactId>
      <version>${spring-ai.version}</version>
    </dependency>
  </dependencies>
</project>
