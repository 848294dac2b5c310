package dev.lastro.bench.chaos;

import dev.lastro.bench.chaos.limits.LimitsRun;
import dev.lastro.bench.chaos.model.Form;
import java.util.List;

/** {@code ./lastro chaos}: exits with 0 if the run passed, 1 if it failed, and 2 on misuse. */
public final class Chaos {

    private Chaos() {}

    public static void main(String... args) {
        List<String> words = List.of(args);
        if (String.join(" ", words).matches("--seed -?\\d{1,18}( --short| --soak)?")) {
            Form form = words.contains("--short") ? Form.SHORT : words.contains("--soak") ? Form.SOAK : Form.FULL;
            System.exit(new Run(form, Long.parseLong(words.get(1))).perform().isEmpty() ? 0 : 1);
        }
        if (words.equals(List.of("--limits"))) {
            System.exit(LimitsRun.perform().isEmpty() ? 0 : 1);
        }
        System.err.println("Usage: lastro chaos --seed N [--short|--soak], or lastro chaos --limits");
        System.exit(2);
    }
}
