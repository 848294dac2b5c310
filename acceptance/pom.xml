<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lastro</groupId>
    <artifactId>lastro-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>lastro-acceptance</artifactId>
  <description>Runs the sample application and the clients against the built jar. Not shipped.</description>

  <dependencies>
    <!-- The sample's own. Its sources are this module's, so that the same checks hold for them. -->
    <dependency>
      <groupId>dev.lastro</groupId>
      <artifactId>lastro-producer</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lastro</groupId>
      <artifactId>lastro-client</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-data-jpa</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-flyway</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>runtime</scope>
    </dependency>

    <!-- Only so that the jar is built first. -->
    <dependency>
      <groupId>dev.lastro</groupId>
      <artifactId>lastro-server</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.lastro</groupId>
      <artifactId>lastro-testing</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lastro</groupId>
      <artifactId>lastro-spring-ai</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.lastro</groupId>
      <artifactId>lastro-langchain4j</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j</artifactId>
      <version>${langchain4j.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.flywaydb</groupId>
      <artifactId>flyway-database-postgresql</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>../samples/support-desk/src/main/java</sourceDirectory>
    <resources>
      <resource>
        <directory>../samples/support-desk/src/main/resources</directory>
      </resource>
    </resources>
  </build>
</project>
