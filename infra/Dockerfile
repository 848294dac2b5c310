# Build from the project's root: docker build -f infra/Dockerfile -t lastro:0.2.0 .

FROM maven:3.9.11-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN mvn -B -q -Dmaven.test.skip=true -pl server -am package
# Unpacked, so that a release changes a small layer and leaves the libraries' large one alone.
RUN java -Djarmode=tools -jar server/target/lastro.jar extract --destination /lastro

FROM eclipse-temurin:25.0.1_8-jre-noble
RUN apt-get update \
    && apt-get install -y --no-install-recommends tesseract-ocr tesseract-ocr-eng tesseract-ocr-por tesseract-ocr-spa \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /lastro/lib /opt/lastro/lib
COPY --from=build /lastro/lastro.jar /opt/lastro/lastro.jar
# Without this, glibc keeps an arena for each thread that has called the model.
ENV MALLOC_ARENA_MAX=2
# The user has no home, so models from a hub are kept here.
ENV LASTRO_CACHE=/tmp/lastro
ENV JDK_JAVA_OPTIONS="-Xmx512m -XX:+UseSerialGC -XX:+ExitOnOutOfMemoryError --enable-native-access=ALL-UNNAMED"
# A training run, which reaches no server, makes the JDK's ahead-of-time cache. The JVM's adapters are left out of it,
# because they are compiled for one processor and can crash another.
RUN java -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:AOTCacheOutput=/opt/lastro/roles.aot \
        -Dspring.context.exit=onRefresh -Dspring.datasource.url=jdbc:postgresql://127.0.0.1:1/training \
        -Dspring.rabbitmq.port=1 -jar /opt/lastro/lastro.jar all \
    && chmod a+r /opt/lastro/roles.aot && rm -rf /tmp/*
USER 10001:10001
EXPOSE 8080 9080
ENTRYPOINT ["java", "-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTAdapterCaching", "-XX:AOTCache=/opt/lastro/roles.aot", "-jar", "/opt/lastro/lastro.jar"]
CMD ["api"]
