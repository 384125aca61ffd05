package interco.builtin.sftp;

import interco.broker.spi.Connection;
import interco.broker.spi.Connector;
import interco.broker.spi.Parameter;
import java.util.List;
import java.util.Map;

/** A folder on an SFTP server. */
public final class SftpConnector implements Connector {
    @Override
    public String name() {
        return "sftp";
    }

    @Override
    public String label() {
        return "SFTP folder";
    }

    @Override
    public String description() {
        return "Files that a system leaves on an SFTP server, or takes from there.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(
                Parameter.of(
                        "host",
                        "Server",
                        Parameter.Type.HOST,
                        "Its name or IP address. One in a private network must be opened by Interco's operator."),
                Parameter.of("port", "Port", Parameter.Type.PORT, "").optional("22"),
                Parameter.of("user", "User", Parameter.Type.TEXT, ""),
                Parameter.of(
                        SECRET,
                        "Password or private key",
                        Parameter.Type.SECRET,
                        "A private key is the whole text of its file, and has no passphrase."),
                Parameter.of(
                        "folder",
                        "Folder",
                        Parameter.Type.TEXT,
                        "As the user sees it, such as /outbox. A dot is the folder that the user starts in."),
                Parameter.of(
                                "hostKey",
                                "Host key",
                                Parameter.Type.OFFERED,
                                "It shows that the server is the right one. Compare it with the fingerprint that the server's admin gives you.")
                        .asAddress());
    }

    @Override
    public Map<String, String> objections(Map<String, String> values) {
        return values.containsKey("hostKey")
                        && HostKey.fingerprint(values.get("hostKey")).isEmpty()
                ? Map.of(
                        "hostKey",
                        "A host key is its fingerprint, which starts with SHA256:, or its line from known_hosts.")
                : Map.of();
    }

    @Override
    public Connection open(Context context) {
        return new SftpFolder(context);
    }

    @Override
    public boolean isSignIn(String parameter) {
        return parameter.equals("hostKey");
    }
}
