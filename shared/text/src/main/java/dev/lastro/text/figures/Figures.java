package dev.lastro.text.figures;

import dev.lastro.text.cleaning.Typography;
import java.text.Normalizer;
import java.util.Collections;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The figures of one text: those that it states, and the other spellings of them that it would back. */
public final class Figures {
    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");
    private static final Pattern PER_CENT = Pattern.compile("\\b(per cent|por cento|por ciento)\\b");
    private static final Pattern SPACED_THOUSANDS = Pattern.compile("(?<=\\d)[\\u00a0\\u202f\\u2009](?=\\d{3}\\b)");

    private static final Pattern FULL_HOUR = Pattern.compile("(?<=\\d):00\\b");
    private static final Pattern AFTERNOON =
            Pattern.compile("\\b(1[3-9]|2[0-3])(?::\\d\\d|h)|\\b(\\d\\d?)(?::\\d\\d)? ?p\\.?m\\b");
    private static final Pattern ALWAYS = Pattern.compile("\\b24 ?[/x] ?7\\b(?!/)");
    /** A power or a footnote's mark, which decomposing would turn into more digits of its number. */
    private static final Pattern RAISED = Pattern.compile("(?<=\\d[.,]?)[" + Typography.SUPERSCRIPTS + "]+");

    private static final int NOON = 12;

    private final Set<Figure> stated = new HashSet<>();
    private final Set<Figure> implied = new HashSet<>();

    private Figures() {}

    public static Figures in(String text) {
        String level =
                RAISED.matcher(SPACED_THOUSANDS.matcher(text).replaceAll("")).replaceAll("");
        String decomposed = Normalizer.normalize(level, Normalizer.Form.NFKD);
        String folded = ACCENTS.matcher(decomposed).replaceAll("").toLowerCase(Locale.ROOT);
        Figures figures = new Figures();
        RAISED.matcher(text).results().forEach(raised -> figures.state(Figure.plain(raised.group())));
        if (ALWAYS.matcher(folded).find()) {
            folded = ALWAYS.matcher(folded).replaceAll("24 hours");
            figures.imply(new Figure("7", "day"));
        }
        AFTERNOON
                .matcher(folded)
                .results()
                .forEach(time -> figures.imply(Figure.plain(Integer.toString(onTheOtherClock(time)))));
        String withoutDates = Dates.take(
                PER_CENT.matcher(FULL_HOUR.matcher(folded).replaceAll("")).replaceAll("%"), figures);
        new Numbers(withoutDates, figures).read();
        return figures;
    }

    /** For a model whose tokenizer would read 25¹ as 251. */
    public static String withRaisedDigitsApart(String text) {
        return RAISED.matcher(text)
                .replaceAll(raised -> " (^" + Normalizer.normalize(raised.group(), Normalizer.Form.NFKC) + ")");
    }

    /** 17:00 backs 5 p.m., and the reverse. */
    private static int onTheOtherClock(MatchResult time) {
        return time.group(1) != null ? Integer.parseInt(time.group(1)) - NOON : Integer.parseInt(time.group(2)) + NOON;
    }

    public Set<Figure> stated() {
        return Collections.unmodifiableSet(stated);
    }

    public boolean back(Figure claimed) {
        return Stream.concat(stated.stream(), implied.stream()).anyMatch(figure -> figure.backs(claimed));
    }

    void state(Figure figure) {
        stated.add(figure);
    }

    void imply(Figure figure) {
        implied.add(figure);
    }
}
