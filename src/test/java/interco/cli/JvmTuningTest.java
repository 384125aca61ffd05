package interco.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class JvmTuningTest {
    /** A directive that a rename has left behind matches nothing, and the JVM doesn't mind. */
    @Test
    void allThatItNamesOfOursExists() throws ClassNotFoundException {
        for (String pattern : JvmTuning.NOT_INLINED) {
            String type = pattern.substring(0, pattern.indexOf('.')).replace('/', '.');
            String method = pattern.substring(pattern.indexOf('.') + 1);
            if (type.startsWith("interco.")) {
                assertThat(Class.forName(type.replace("*", "package-info")).getDeclaredMethods())
                        .as(pattern)
                        .matches(all -> method.equals("*")
                                || Stream.of(all).anyMatch(one -> one.getName().equals(method)));
            }
        }
    }

    /** A mistake in the directives would else pass in silence. */
    @Test
    void theJvmTakesIt() throws JMException {
        JvmTuning.apply();
        assertThat(ManagementFactory.getPlatformMBeanServer()
                        .invoke(
                                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                                "compilerDirectivesPrint",
                                null,
                                null))
                .asString()
                .contains("-interco/db/*.*");
        assertThat(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                        .getVMOption("MaxHeapFreeRatio")
                        .getValue())
                .isEqualTo("100");
    }
}
