package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.office.CellText.Colour;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The sections of an Excel number format. They are for positive numbers, negative ones, zero and text, unless they
 * have conditions of their own.
 */
record FormatSections(List<Section> forNumbers, Section forText) {

    static final Pattern COLOUR =
            Pattern.compile("(?i)\\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\\d+)]");

    /** The second colour of the standard palette is white too. */
    private static final Set<String> WHITE = Set.of("white", "color2", "color 2");

    /** Quoted words, and a sign that is escaped, or that pads or fills the cell. */
    private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|[\\\\_*].");

    private static final int TEXT_SECTION = 3;
    private static final Section PLAIN = new Section(value -> true, Colour.OF_THE_CELL, false);

    /** An empty one shows nothing. */
    record Section(DoublePredicate takes, Colour colour, boolean isEmpty) {}

    static FormatSections of(String code) {
        String bare =
                LITERAL.matcher(code).replaceAll(literal -> literal.group().equals("\"\"") ? "" : " ");
        List<String> parts = List.of(bare.split(";", -1));
        boolean endsWithText = parts.size() > TEXT_SECTION || parts.getLast().contains("@");
        int numeric = parts.size() - (endsWithText ? 1 : 0);
        List<Section> sections = IntStream.range(0, parts.size())
                .mapToObj(place -> new Section(
                        FormatCondition.in(parts.get(place)).orElse(bySign(place, numeric)),
                        colourIn(parts.get(place)),
                        parts.size() > 1 && parts.get(place).isEmpty()))
                .toList();
        return new FormatSections(sections.subList(0, numeric), endsWithText ? sections.getLast() : PLAIN);
    }

    Section forNumber(double value) {
        for (Section section : forNumbers) {
            if (section.takes().test(value)) {
                return section;
            }
        }
        return PLAIN;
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
