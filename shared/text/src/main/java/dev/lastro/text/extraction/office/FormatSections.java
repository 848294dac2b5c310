package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.office.CellText.Colour;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The colours of an Excel number format. Its sections are for positive numbers, negative ones, zero and text, unless they
 * have conditions of their own.
 */
record FormatSections(List<Section> forNumbers, Colour colourOfText, boolean hidesText) {

    static final Pattern COLOUR =
            Pattern.compile("(?i)\\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\\d+)]");

    /** The second colour of the standard palette is white too. */
    private static final Set<String> WHITE = Set.of("white", "color2", "color 2");

    /** Quoted words, and a sign that is escaped, or that pads or fills the cell. */
    private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|[\\\\_*].");

    private static final int TEXT_SECTION = 3;

    record Section(DoublePredicate takes, Colour colour) {}

    static FormatSections of(String code) {
        List<String> sections = List.of(LITERAL.matcher(code).replaceAll(" ").split(";", -1));
        String last = sections.getLast();
        boolean endsWithText = sections.size() > TEXT_SECTION || last.contains("@");
        int numeric = sections.size() - (endsWithText ? 1 : 0);
        List<Section> forNumbers = new ArrayList<>();
        for (int place = 0; place < numeric; place++) {
            String section = sections.get(place);
            forNumbers.add(new Section(FormatCondition.in(section).orElse(bySign(place, numeric)), colourIn(section)));
        }
        return new FormatSections(
                forNumbers,
                endsWithText ? colourIn(last) : Colour.OF_THE_CELL,
                endsWithText && COLOUR.matcher(last).replaceAll("").isEmpty());
    }

    Colour colourOf(double value) {
        for (Section section : forNumbers) {
            if (section.takes().test(value)) {
                return section.colour();
            }
        }
        return Colour.OF_THE_CELL;
    }

    private static DoublePredicate bySign(int place, int sections) {
        if (place == sections - 1) {
            return value -> true;
        }
        return place > 0 ? value -> value < 0 : value -> value > 0 || (value == 0 && sections == 2);
    }

    private static Colour colourIn(String section) {
        Matcher colour = COLOUR.matcher(section);
        if (!colour.find()) {
            return Colour.OF_THE_CELL;
        }
        return WHITE.contains(colour.group(1).toLowerCase(Locale.ROOT)) ? Colour.WHITE : Colour.OTHER;
    }
}
