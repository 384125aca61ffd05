package interco.cli;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.ObjectName;
import org.slf4j.LoggerFactory;

/** What a jar can set of its own JVM, which is no flag of the command line. It only saves time, so a JVM that refuses is left as it is. */
final class JvmTuning {
    /**
     * The optimizing compiler compiles these by themselves, and doesn't copy them into each caller. On two cores the copying took a
     * sixth of the machine through a server's first large loads.
     */
    static final List<String> NOT_INLINED = List.of(
            "org/*.*",
            "com/*.*",
            "io/*.*",
            "kotlin/*.*",
            "sun/*.*",
            "java/lang/AbstractStringBuilder.*",
            "java/time/format/*.*",
            "java/util/Formatter.*",
            "java/util/HashMap.*",
            "java/util/HashSet.*",
            "java/util/concurrent/*.*",
            "java/util/stream/*.*",
            "java/util/zip/*.*",
            "interco/base/*.*",
            "interco/builtin/*.*",
            "interco/db/*.*",
            "interco/data/Editing.*",
            "interco/data/Field.read",
            "interco/data/Revision.of",
            "interco/data/Table.takesWhole",
            "interco/data/Values.get",
            "interco/data/Values.with",
            "interco/intake/Shortcut.*",
            "interco/work/*.*");

    private static final String SHRINKING = "MaxHeapFreeRatio";

    private JvmTuning() {}

    static void apply() {
        try {
            keepHeap();
            limitInlining();
        } catch (IOException | JMException | RuntimeException e) {
            LoggerFactory.getLogger(JvmTuning.class).debug("The JVM could not be tuned.", e);
        }
    }

    /** Else the heap shrinks to a tenth during the start, and a load then spends twice the time on collecting garbage. */
    private static void keepHeap() {
        HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        if (jvm.getVMOption(SHRINKING).getOrigin() == VMOption.Origin.DEFAULT) {
            jvm.setVMOption(SHRINKING, "100");
        }
    }

    private static void limitInlining() throws IOException, JMException {
        Path file = Files.createTempFile("interco-compiler", ".json");
        try {
            Files.writeString(
                    file,
                    NOT_INLINED.stream()
                            .map(methods -> "\"-" + methods + "\"")
                            .collect(Collectors.joining(", ", "[{match: \"*.*\", c2: {inline: [", "]}}]")));
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "compilerDirectivesAdd",
                            new Object[] {new String[] {"\"" + file + "\""}},
                            new String[] {String[].class.getName()});
        } finally {
            Files.delete(file);
        }
    }
}
