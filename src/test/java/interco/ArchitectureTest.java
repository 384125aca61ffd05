package interco;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import interco.access.Actor;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("interco");

    /** From the top. Packages on one level don't know each other. */
    private static final List<String> LEVELS = List.of(
            "cli",
            "feature",
            "web api",
            "http",
            "setup monitor quality bulk",
            "agreement.closing",
            "agreement.check",
            "agreement.compare",
            "sync",
            "sync.run",
            "sync.remote",
            "sync.state",
            "announce",
            "answer source endpoint files connector view feed",
            "source.format",
            "request",
            "proposal",
            "publish subscribe document",
            "party delivery translate noun",
            "markup",
            "intake.apply",
            "intake.mapping intake.inbox",
            "intake.held",
            "broker doubt",
            "data.write",
            "data.rule data.proposal",
            "data.log data.search",
            "data.record",
            "data.table",
            "access",
            "work net secret backup",
            "db",
            "limit",
            "base builtin");

    @Test
    void packagesDependOnlyDownward() {
        for (int level = 0; level < LEVELS.size(); level++) {
            for (String own : LEVELS.get(level).split(" ", -1)) {
                String[] others = LEVELS.subList(0, level + 1).stream()
                        .flatMap(names -> Stream.of(names.split(" ")))
                        .filter(name -> !name.equals(own))
                        .map(name -> name.matches("broker|source|sync") ? "interco." + name : "interco." + name + "..")
                        .toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage(own.matches("source|sync") ? "interco." + own : "interco." + own + "..")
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
                        "org.apache.qpid..",
                        "org.apache.sshd..",
                        "org.postgresql..",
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

    @Test
    void noPackagesFormACycle() {
        slices().matching("interco.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void noPackageIsCrowded() {
        assertThat(CLASSES.stream()
                        .filter(type ->
                                type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                        .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting())))
                .allSatisfy((name, files) -> assertThat(files).as(name).isLessThanOrEqualTo(28));
    }

    @Test
    void anOperationChecksAPermissionItself() {
        assertThat(CLASSES.stream()
                        .filter(type -> !type.getPackageName().matches("interco\\.(web|api|http|cli).*"))
                        .flatMap(type -> type.getMethods().stream())
                        .filter(method -> method.getModifiers().contains(JavaModifier.PUBLIC)
                                && !method.getModifiers().contains(JavaModifier.STATIC)
                                && !method.getModifiers().contains(JavaModifier.ABSTRACT)
                                && method.getRawParameterTypes().stream()
                                        .anyMatch(type -> type.isEquivalentTo(Actor.class))))
                .hasSizeGreaterThan(80)
                .allSatisfy(method -> assertThat(method.getMethodCallsFromSelf())
                        .as(method.getFullName())
                        .anyMatch(call -> call.getTargetOwner().isEquivalentTo(Actor.class)
                                && call.getName().equals("require")));
    }
}
