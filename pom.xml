<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <!-- From 4.2 on, spring-boot-starter-amqp means AMQP 1.0 and no longer brings spring-rabbit. -->
    <version>4.1.3</version>
    <relativePath/>
  </parent>

  <groupId>dev.lastro</groupId>
  <artifactId>lastro-parent</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <name>Lastro</name>
  <description>Keeps a search index true to the documents that backend services send it.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>clients/java</module>
    <module>shared/protocol</module>
    <module>shared/testing</module>
    <module>shared/text</module>
    <module>shared/models</module>
    <module>shared/index</module>
    <module>shared/measures</module>
    <module>shared/runtime</module>
    <module>producer</module>
    <module>cli</module>
    <module>consumer</module>
    <module>server</module>
    <module>bench</module>
  </modules>

  <properties>
    <java.version>21</java.version>

    <archunit.version>1.5.1</archunit.version>
    <bundled-models.version>1.11.0-beta19</bundled-models.version>
    <commonmark.version>0.33.0</commonmark.version>
    <djl.version>0.36.0</djl.version>
    <error-prone.version>2.53.0</error-prone.version>
    <jqwik.version>1.9.3</jqwik.version>
    <libphonenumber.version>9.0.43</libphonenumber.version>
    <lucene.version>10.6.0</lucene.version>
    <nullaway.version>0.14.4</nullaway.version>
    <onnxruntime.version>1.23.2</onnxruntime.version>
    <opennlp.version>2.5.13</opennlp.version>
    <opennlp-models.version>1.3.0</opennlp-models.version>
    <otlp-proto.version>1.10.0-alpha</otlp-proto.version>
    <palantir-format.version>2.103.0</palantir-format.version>
    <picocli.version>4.7.7</picocli.version>
    <playwright.version>1.64.0</playwright.version>
    <resilience4j.version>2.4.0</resilience4j.version>
    <spotless.version>3.11.0</spotless.version>
    <spring-retry.version>2.0.13</spring-retry.version>
    <springdoc.version>3.1.1</springdoc.version>
    <tika.version>3.3.3</tika.version>
    <tribuo.version>4.3.2</tribuo.version>
    <wiremock.version>3.13.2</wiremock.version>

    <error-prone.flags>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode</error-prone.flags>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.lastro</groupId>
        <artifactId>lastro-client</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.lastro</groupId>
        <artifactId>lastro-protocol</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.lastro</groupId>
        <artifactId>lastro-text</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.lastro</groupId>
        <artifactId>lastro-models</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.lastro</groupId>
        <artifactId>lastro-index</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.lastro</groupId>
        <artifactId>lastro-producer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.lastro</groupId>
        <artifactId>lastro-runtime</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.lastro</groupId>
        <artifactId>lastro-measures</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.lastro</groupId>
        <artifactId>lastro-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.lastro</groupId>
        <artifactId>lastro-consumer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.lastro</groupId>
        <artifactId>lastro-testing</artifactId>
        <version>${project.version}</version>
        <scope>test</scope>
      </dependency>
      <dependency>
        <groupId>io.github.resilience4j</groupId>
        <artifactId>resilience4j-bom</artifactId>
        <version>${resilience4j.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>${jqwik.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Test JVMs are short-lived and share the machine with two servers, so they skip the optimising compiler. -->
          <argLine>-Xms512m -Xmx1g -XX:MetaspaceSize=256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED</argLine>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <environmentVariables>
            <!-- No test cuts the machine's power. -->
            <LASTRO_POSTGRES_OPTS>-c fsync=off -c shared_buffers=128MB</LASTRO_POSTGRES_OPTS>
          </environmentVariables>
          <systemPropertyVariables>
            <lastro.root>${maven.multiModuleProjectDirectory}</lastro.root>
            <jqwik.database>${project.build.directory}/jqwik-database</jqwik.database>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>${spotless.version}</version>
        <configuration>
          <java>
            <palantirJavaFormat>
              <version>${palantir-format.version}</version>
            </palantirJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The format check, the linter and the null checker. `./lastro test` turns them on; a build to run skips them. -->
    <profile>
      <id>checks</id>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${error-prone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>${nullaway.version}</version>
                </path>
              </annotationProcessorPaths>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone.flags} -Xep:NullAway:ERROR -Xep:RequireExplicitNullMarking:ERROR -XepOpt:NullAway:OnlyNullMarked=true -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone.flags} -Xep:NullAway:OFF -Xep:RequireExplicitNullMarking:OFF -XepOpt:NullAway:OnlyNullMarked=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
