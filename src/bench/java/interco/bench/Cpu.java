package interco.bench;

import interco.testing.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Seconds of processor time that a server and its embedded database have used, as Linux tells them. */
record Cpu(double server, double database) {
    static Cpu of(Node node, Path data) {
        try {
            long postgres = Long.parseLong(Files.readAllLines(data.resolve("postgres/cluster/postmaster.pid"))
                    .get(0));
            return new Cpu(
                    seconds(node.process().pid()),
                    seconds(postgres)
                            + ProcessHandle.of(postgres)
                                    .orElseThrow()
                                    .children()
                                    .mapToDouble(child -> seconds(child.pid()))
                                    .sum());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** With that of its children that have ended. */
    private static double seconds(long pid) {
        try {
            return Arrays.stream(
                                    Files.readString(Path.of("/proc/" + pid + "/stat"))
                                            .replaceFirst(".*\\) ", "")
                                            .split(" "),
                                    11,
                                    15)
                            .mapToLong(Long::parseLong)
                            .sum()
                    / 100.0;
        } catch (IOException e) {
            return 0;
        }
    }

    void reportSince(Cpu before, String what, double factor, String unit) {
        Rig.report(what + ": the server", factor * (server - before.server), unit);
        Rig.report(what + ": the database", factor * (database - before.database), unit);
    }
}
