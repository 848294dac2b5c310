package dev.lastro.bench.chaos.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The text of the documents. Each passage begins with a mark that says whose it is and which edit wrote it. */
public final class GeneratedText {

    /** In every passage, so that a keyword search can return a whole document. */
    public static final String COMMON_WORD = "ballast";

    private static final Pattern MARK = Pattern.compile("[a-z]+-d\\d+-s\\d+-e\\d+");
    private static final List<String> SYLLABLES =
            List.of("ba", "ce", "di", "fo", "gu", "ha", "ki", "lo", "mu", "na", "pi", "ro", "su", "ta", "vi", "zo");
    private static final int WORDS_IN_A_PASSAGE = 16;

    private GeneratedText() {}

    static String mark(Key key, int section, int edit) {
        return key.tenant() + "-" + key.id() + "-s" + section + "-e" + edit;
    }

    static boolean belongsTo(String tenant, String mark) {
        return mark.startsWith(tenant + "-");
    }

    public static List<String> marksIn(String text) {
        return MARK.matcher(text).results().map(MatchResult::group).toList();
    }

    /** A heading ends a passage, so each mark gets one of its own whatever the chunker's settings. */
    public static String textOf(PlannedWrite write) {
        return write.marks().stream()
                .map(mark -> "## Section\n\n" + mark + " " + COMMON_WORD + " "
                        + words(new SplittableRandom(mark.hashCode()), WORDS_IN_A_PASSAGE) + ".")
                .collect(joining("\n\n"));
    }

    public static String words(RandomGenerator random, int count) {
        return Stream.generate(() -> syllable(random) + syllable(random))
                .limit(count)
                .collect(joining(" "));
    }

    private static String syllable(RandomGenerator random) {
        return SYLLABLES.get(random.nextInt(SYLLABLES.size()));
    }
}
