package interco.cli;

import interco.base.StartFailure;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The jars of {@code --plugins}. They share one class loader, so a plug-in's libraries can lie beside it. */
final class PluginFolder {
    private PluginFolder() {}

    static ClassLoader load(@Nullable Path folder) {
        ClassLoader own = PluginFolder.class.getClassLoader();
        if (folder == null) {
            return own;
        }
        try (Stream<Path> files = Files.list(folder)) {
            List<URL> jars = new ArrayList<>();
            for (Path jar : files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList()) {
                try {
                    new JarFile(jar.toFile()).close();
                    jars.add(jar.toUri().toURL());
                } catch (IOException e) {
                    LoggerFactory.getLogger(PluginFolder.class)
                            .warn("{} is left out, since it can't be read as a jar: {}", jar, e.getMessage());
                }
            }
            return new URLClassLoader(jars.toArray(URL[]::new), own);
        } catch (IOException e) {
            throw new StartFailure("--plugins must be a folder that can be read, and %s is not.".formatted(folder), e);
        }
    }
}
