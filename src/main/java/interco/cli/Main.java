package interco.cli;

import interco.base.StartFailure;
import interco.monitor.Vitals;
import picocli.CommandLine;

@CommandLine.Command(
        name = "interco",
        mixinStandardHelpOptions = true,
        versionProvider = Main.class,
        subcommands = {Serve.class, BackupCommand.class, RestoreCommand.class, Recover.class},
        description = "Shares master data between the companies of a group.")
public final class Main implements CommandLine.IVersionProvider {
    public static void main(String[] arguments) {
        int status = new CommandLine(new Main())
                .setExecutionExceptionHandler((e, command, parsed) -> {
                    if (!(e instanceof StartFailure)) {
                        throw e;
                    }
                    command.getErr().println(e.getMessage());
                    return 1;
                })
                .execute(arguments);
        if (status != 0) {
            System.exit(status);
        }
    }

    @Override
    public String[] getVersion() {
        return new String[] {"Interco " + Vitals.release()};
    }
}
