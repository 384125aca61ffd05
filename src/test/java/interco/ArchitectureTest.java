package interco;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("interco");

    /** From the top. Packages on one level don't know each other. */
    private static final List<String> LEVELS = List.of(
            "cli",
            "web api",
            "http",
            "setup monitor",
            "answer webhook files",
            "publish subscribe document",
            "party intake delivery",
            "broker doubt",
            "data",
            "access",
            "work net secret backup",
            "db",
            "base builtin");

    @Test
    void packagesDependOnlyDownward() {
        for (int level = 0; level < LEVELS.size(); level++) {
            for (String own : LEVELS.get(level).split(" ", -1)) {
                String[] others = LEVELS.subList(0, level + 1).stream()
                        .flatMap(names -> Stream.of(names.split(" ")))
                        .filter(name -> !name.equals(own))
                        .map(name -> name.equals("broker") ? "interco.broker" : "interco." + name + "..")
                        .toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage("interco." + own + "..")
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(others)
                        .check(CLASSES);
            }
        }
    }

    @Test
    void everyPackageHasALevel() {
        classes()
                .should()
                .resideInAnyPackage(LEVELS.stream()
                        .flatMap(names -> Stream.of(names.split(" ")))
                        .map(name -> "interco." + name + "..")
                        .toArray(String[]::new))
                .check(CLASSES);
    }

    @Test
    void theInterfacesForPartnersNeedOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage("interco.broker.spi")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("java..", "interco.broker.spi", "org.jspecify..")
                .check(CLASSES);
    }

    @Test
    void builtInPluginsUseThePartnersDoor() {
        classes()
                .that()
                .resideInAPackage("interco.builtin..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "javax..",
                        "com.fasterxml..",
                        "com.github.benmanes.caffeine..",
                        "org.apache.qpid..",
                        "org.jspecify..",
                        "interco.broker.spi",
                        "interco.builtin..")
                .check(CLASSES);
    }

    @Test
    void handlersHoldNoSql() {
        noClasses()
                .that()
                .resideInAnyPackage("interco.web..", "interco.api..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.jdbi..")
                .check(CLASSES);
    }
}
