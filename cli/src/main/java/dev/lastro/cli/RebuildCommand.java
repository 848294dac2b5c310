package dev.lastro.cli;

import static java.util.Objects.requireNonNull;

import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.client.LastroException;
import dev.lastro.client.model.GenerationReply;
import dev.lastro.client.model.GenerationState;
import dev.lastro.client.model.RebuildReply;
import dev.lastro.client.model.RebuildRequest;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "rebuild", description = "Build a new generation from the stored text, while search and writes go on.")
final class RebuildCommand implements Runnable {

    private static final Duration POLL = Duration.ofMillis(500);

    /** Without a terminal, progress is noted in steps of this many per cent. */
    private static final int STEP = 10;

    @Option(names = "--model", paramLabel = "NAME", description = "The embedding model (the active generation's).")
    @Nullable
    String model;

    @Option(names = "--max-tokens", paramLabel = "N", description = "The longest passage (the active generation's).")
    @Nullable
    Integer maxTokens;

    @Option(names = "--dry-run", description = "Only estimate passages, tokens and cost.")
    boolean dryRun;

    @Option(names = "--no-wait", description = "Return once it has started.")
    boolean noWait;

    @Option(names = "--follow", description = "Start nothing; show the progress of the rebuild under way.")
    boolean follow;

    @Option(names = "--cancel", description = "Cancel the rebuild under way.")
    boolean cancel;

    private final Session session;
    private final GenerationsCommand generations;

    RebuildCommand(Session session) {
        this.session = session;
        this.generations = new GenerationsCommand(session);
    }

    @Override
    public void run() {
        boolean starting = model != null || maxTokens != null || dryRun || noWait;
        if (Stream.of(starting, follow, cancel).filter(given -> given).count() > 1) {
            throw CliException.misuse("--follow and --cancel take no other option.");
        }
        if (cancel) {
            generations.drop(underWay());
        } else if (follow) {
            follow(underWay());
        } else {
            start();
        }
    }

    private int underWay() {
        return generations.newest(GenerationState.BUILDING, "No rebuild is under way.");
    }

    private void start() {
        RebuildReply reply = session.collectionAdmin().rebuild(new RebuildRequest(model, maxTokens, dryRun));
        if (dryRun) {
            session.show(describe(reply));
            return;
        }
        session.terminal().note(describe(reply));
        int generation = requireNonNull(reply.generation());
        if (noWait) {
            session.show("Generation " + generation + " is building. Watch it with `lastro rebuild --follow`.");
        } else {
            follow(generation);
        }
    }

    /** The fleet does the work, so interrupting this stops nothing. */
    private void follow(int generation) {
        String noted = "";
        while (true) {
            GenerationReply state = poll(generation).orElse(null);
            if (state != null && state.state() != GenerationState.BUILDING) {
                session.show(
                        JsonTrees.of(state),
                        "Generation " + generation + " is ready. Run `lastro switch` to search it.");
                return;
            }
            if (state != null && state.failed() > 0 && state.failed() == state.pending()) {
                throw new CliException("The rebuild is held up by " + state.failed() + " documents that fail, such as "
                        + state.error() + ". They are tried again; mend or delete them, or cancel with --cancel.");
            }
            String progress = state == null ? "Waiting for the API" : progress(state);
            String step = String.valueOf(state == null ? 0 : percent(state) / STEP);
            if (session.terminal().showsProgress()) {
                session.terminal().progress(progress);
            } else if (!step.equals(noted)) {
                session.terminal().note(progress);
                noted = step;
            }
        }
    }

    /** Empty while the API is away, which a rebuild outlasts. */
    private Optional<GenerationReply> poll(int generation) {
        try {
            Thread.sleep(POLL);
            return Optional.of(
                    generations.numbered(generation).orElseThrow(() -> new CliException("The rebuild was cancelled.")));
        } catch (LastroException e) {
            if (e.isRetryable()) {
                return Optional.empty();
            }
            throw e;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CliException("Interrupted. The rebuild goes on.");
        }
    }

    private static String describe(RebuildReply reply) {
        RebuildReply.Estimate estimate = reply.estimate();
        String cost = estimate.cost() == null
                ? "with no price set"
                : "costing about " + estimate.cost().stripTrailingZeros().toPlainString();
        return String.format(
                Locale.ROOT,
                "%,d documents make about %,d passages; %s embeds about %,d tokens, %s.",
                estimate.documents(),
                estimate.passages(),
                reply.model(),
                estimate.tokens(),
                cost);
    }

    private static String progress(GenerationReply state) {
        if (state.pending() == 0) {
            return "100%, building the vector index";
        }
        String left = state.etaSeconds() == null
                ? "`lastro status` says why if this does not move"
                : "about " + state.etaSeconds() + " s left";
        return String.format(Locale.ROOT, "%d%%, %,d documents to go, %s", percent(state), state.pending(), left);
    }

    private static int percent(GenerationReply state) {
        return (int) (100 * state.progress());
    }
}
