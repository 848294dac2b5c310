package dev.lastro.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Output;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.LastroException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one command, and returns 0 on success, 1 on failure and 2 on misuse. */
public final class Cli {

    private static final char UNDECODABLE = '\uFFFD';

    private Cli() {}

    /** The function makes one more command, for work that this module cannot do. */
    public static int run(Function<Output, Object> extraCommand, String... args) {
        return run(System.getenv(), System.in, Terminal.ofProcess(), List.of(extraCommand), args);
    }

    public static int run(Map<String, String> env, InputStream in, PrintWriter out, PrintWriter err, String... args) {
        return run(env, in, new Terminal(out, err, null, false), args);
    }

    static int run(Map<String, String> env, InputStream in, Terminal terminal, String... args) {
        return run(env, in, terminal, List.of(), args);
    }

    private static int run(
            Map<String, String> env,
            InputStream in,
            Terminal terminal,
            List<Function<Output, Object>> extraCommands,
            String... args) {
        if (!UTF_8.name().equals(System.getProperty("native.encoding"))
                && Stream.of(args).anyMatch(argument -> argument.indexOf(UNDECODABLE) >= 0)) {
            terminal.note("An argument has characters that this locale cannot pass on. Set LC_ALL=C.UTF-8.");
            return CliException.MISUSE;
        }
        StringWriter help = new StringWriter();
        try (Session session = new Session(env, in, terminal)) {
            CommandLine commands = commands(session);
            extraCommands.forEach(extra -> commands.addSubcommand(extra.apply(session)));
            int exitCode = commands
                    // A search may well start with an @.
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setColorScheme(Help.defaultColorScheme(Help.Ansi.OFF))
                    .setOut(new PrintWriter(help))
                    .setParameterExceptionHandler((misuse, given) -> explain(misuse, session))
                    .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, session))
                    .execute(args.length == 0 ? new String[] {"--help"} : args);
            help.toString().lines().forEach(terminal::print);
            return args.length == 0 ? CliException.MISUSE : exitCode;
        }
    }

    private static CommandLine commands(Session session) {
        return new CommandLine(session)
                .addSubcommand(new IngestCommand(session))
                .addSubcommand(new SearchCommand(session))
                .addSubcommand(new AskCommand(session))
                .addSubcommand(new DeleteCommand(session))
                .addSubcommand(new ExportCommand(session))
                .addSubcommand(new StatusCommand(session))
                .addSubcommand(new DoctorCommand(session))
                .addSubcommand(new CapacityCommand(session))
                .addSubcommand(new CostsCommand(session))
                .addSubcommand(new CacheCommand(session))
                .addSubcommand(new KeysCommand(session))
                .addSubcommand(new CollectionsCommand(session))
                .addSubcommand(new TenantsCommand(session))
                .addSubcommand(new CatalogCommand(session))
                .addSubcommand(new RebuildCommand(session))
                .addSubcommand(new SwitchCommand(session))
                .addSubcommand(new SwitchCommand.Rollback(session))
                .addSubcommand(new GenerationsCommand(session))
                .addSubcommand(new GoldenCommand(session))
                .addSubcommand(new EvalCommand(session))
                .addSubcommand(new DeadLettersCommand(session))
                .addSubcommand(new LanesCommand(session));
    }

    private static int explain(Exception failure, Session session) {
        Terminal terminal = session.terminal();
        if (failure instanceof ParameterException misuse) {
            terminal.note(String.valueOf(misuse.getMessage()));
            if (misuse instanceof UnmatchedArgumentException unknown
                    && !unknown.getSuggestions().isEmpty()) {
                terminal.note("Did you mean " + unknown.getSuggestions().getFirst() + "?");
            }
            terminal.note("See `" + misuse.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
            return CliException.MISUSE;
        }
        if (failure instanceof CliException expected) {
            terminal.note(String.valueOf(expected.getMessage()));
            return expected.exitCode();
        }
        if (failure instanceof LastroException call) {
            terminal.note(session.explain(call));
            return CliException.FAILURE;
        }
        terminal.note("Unexpected failure: " + failure);
        Stream.of(failure.getStackTrace()).forEach(frame -> terminal.note("    at " + frame));
        return CliException.FAILURE;
    }
}
