package interco.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class JvmTuningTest {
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
