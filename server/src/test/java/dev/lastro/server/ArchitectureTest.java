package dev.lastro.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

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
    void arrowsPointFromServerToConsumerToProducerToShared() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("server")
                .definedBy("dev.lastro.server..")
                .layer("consumer")
                .definedBy("dev.lastro.consumer..")
                .layer("producer")
                .definedBy("dev.lastro.producer..")
                .layer("protocol")
                .definedBy("dev.lastro.protocol..")
                .layer("internals")
                .definedBy("dev.lastro.index..", "dev.lastro.models..", "dev.lastro.text..")
                .whereLayer("server")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("consumer")
                .mayOnlyBeAccessedByLayers("server")
                .whereLayer("producer")
                .mayOnlyBeAccessedByLayers("server", "consumer")
                .whereLayer("internals")
                .mayOnlyBeAccessedByLayers("server", "consumer")
                .check(SOURCE);
    }

    @Test
    void theProtocolTheTextTheModelsAndTheCliAreFreeOfSpring() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.lastro.protocol..", "dev.lastro.text..", "dev.lastro.models..", "dev.lastro.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "jakarta..")
                .check(SOURCE);
    }
}
