package dev.lastro.bench;

import static java.util.Objects.requireNonNull;

import dev.lastro.bench.contender.Contender;
import dev.lastro.bench.contender.LangChain4j;
import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.contender.MiniLm;
import dev.lastro.bench.contender.SpringAi;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.measure.Turns;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Lastro and its peers doing the same work in turn. */
record Comparison(LastroCollection lastro, List<Contender> peers) {

    static Comparison withMiniLm(BenchStack stack, MiniLm model) {
        return new Comparison(
                stack.collection("minilm"),
                List.of(LangChain4j.local(stack.store(), model), SpringAi.local(stack.store(), model)));
    }

    static Comparison withProvider(BenchStack stack) {
        String url = stack.provider().url();
        return new Comparison(
                stack.collection("mock"),
                List.of(LangChain4j.remote(stack.store(), url), SpringAi.remote(stack.store(), url)));
    }

    /** Documents a second, for Lastro and for the faster of the peers. */
    record Result(double lastro, double fasterPeer) {}

    List<Contender> all() {
        return Stream.concat(Stream.of(lastro), peers.stream()).toList();
    }

    /** Gives each contender's code to the compiler, and takes Lastro's worker through its slow start. */
    void warmUp(List<Text> texts) {
        all().forEach(contender -> secondsToIndex(contender, texts));
    }

    /** Runs and prints it. {@code seconds} does one contender's work and returns the time that counts. */
    Result run(int rounds, int documents, ToDoubleFunction<Contender> seconds) {
        Map<Contender, Double> rates = new HashMap<>();
        Turns.take(rounds, all(), seconds).forEach((contender, times) -> {
            Sample rate = times.map(time -> documents / time);
            Report.row(
                    String.format(Locale.ROOT, "%s, %,d passages", contender.name(), contender.passages()),
                    rate,
                    "documents/s");
            rates.put(contender, rate.median());
        });
        return new Result(requireNonNull(rates.remove(lastro)), Collections.max(rates.values()));
    }

    static double secondsToIndex(Contender contender, List<Text> texts) {
        contender.reset();
        return Sample.secondsOf(() -> {
            contender.add(texts);
            contender.awaitIndex();
        });
    }
}
