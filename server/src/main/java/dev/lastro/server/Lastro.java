package dev.lastro.server;

import dev.lastro.cli.Cli;
import java.util.Arrays;

public final class Lastro {

    private Lastro() {}

    public static void main(String... args) {
        String role = args.length == 0 ? "" : args[0];
        switch (role) {
            case "api", "worker", "all" -> Application.start(role, Arrays.copyOfRange(args, 1, args.length));
            default -> System.exit(Cli.run(ModelsCommand::new, args));
        }
    }
}
