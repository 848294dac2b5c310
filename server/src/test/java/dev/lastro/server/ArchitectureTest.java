package dev.lastro.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/dev/lastro/testing/"))
            .importPackages("dev.lastro");

    @Test
    void theApiAndTheWorkerAreSiblingsThatStandOnShared() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("main")
                .definedBy("dev.lastro.server")
                .layer("api")
                .definedBy("dev.lastro.server.api..")
                .layer("worker")
                .definedBy("dev.lastro.consumer..")
                .layer("cli")
                .definedBy("dev.lastro.cli..")
                .layer("producer")
                .definedBy("dev.lastro.producer..")
                .layer("runtime")
                .definedBy("dev.lastro.runtime..")
                .layer("storage and models")
                .definedBy("dev.lastro.index..", "dev.lastro.models..")
                .layer("rules")
                .definedBy("dev.lastro.text..", "dev.lastro.measures..")
                .layer("protocol")
                .definedBy("dev.lastro.protocol..")
                .layer("client")
                .definedBy("dev.lastro.client")
                .layer("records")
                .definedBy("dev.lastro.client.model")
                .whereLayer("client")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("client")
                .mayOnlyAccessLayers("records")
                .whereLayer("records")
                .mayNotAccessAnyLayer()
                .whereLayer("api")
                .mayOnlyBeAccessedByLayers("main")
                .whereLayer("worker")
                .mayOnlyBeAccessedByLayers("main")
                .whereLayer("cli")
                .mayOnlyBeAccessedByLayers("main")
                .whereLayer("producer")
                .mayOnlyBeAccessedByLayers("api", "worker")
                .whereLayer("runtime")
                .mayOnlyBeAccessedByLayers("main", "api", "worker")
                .whereLayer("storage and models")
                .mayOnlyBeAccessedByLayers("main", "api", "worker", "runtime")
                .whereLayer("producer")
                .mayOnlyAccessLayers("protocol")
                .whereLayer("protocol")
                .mayNotAccessAnyLayer()
                .check(SOURCE);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.lastro.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void onlyTheAdaptersAndTheProbesKnowTheWeb() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "dev.lastro.server.api.http..",
                        "dev.lastro.server.api.mcp",
                        "dev.lastro.server",
                        "dev.lastro.server.tracing")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.lastro.server.api.http..",
                        "org.springframework.web..",
                        "org.springframework.http..",
                        "jakarta.servlet..",
                        "org.apache.catalina..",
                        "org.springdoc..",
                        "io.modelcontextprotocol..",
                        "io.swagger..")
                .check(SOURCE);
    }

    @Test
    void aRouteReachesStorageAndModelsOnlyThroughAService() {
        noClasses()
                .that()
                .resideInAPackage("dev.lastro.server.api.http.routes")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.lastro.index..", "dev.lastro.models..", "dev.lastro.runtime..", "io.micrometer..")
                .check(SOURCE);
    }

    @Test
    void noTwoClassesHaveOneName() {
        assertThat(SOURCE.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void theProtocolTheRulesTheModelsTheClientAndTheCliAreFreeOfSpring() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.lastro.protocol..",
                        "dev.lastro.text..",
                        "dev.lastro.measures..",
                        "dev.lastro.models..",
                        "dev.lastro.client..",
                        "dev.lastro.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "jakarta..")
                .check(SOURCE);
    }
}
