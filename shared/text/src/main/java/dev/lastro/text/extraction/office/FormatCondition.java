package dev.lastro.text.extraction.office;

import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The numbers that a part of a number format is for: {@code [>=100]} in Excel, and {@code value()>=100} in OpenDocument. */
final class FormatCondition {

    private static final Pattern COMPARISON =
            Pattern.compile("(?:\\[|value\\(\\)) *([<>=!]{1,2}) *([-+]?\\d*\\.?\\d+(?:[eE][-+]?\\d+)?)");

    private FormatCondition() {}

    static Optional<DoublePredicate> in(String text) {
        Matcher comparison = COMPARISON.matcher(text);
        if (!comparison.find()) {
            return Optional.empty();
        }
        String operator = comparison.group(1).replace("!=", "<>");
        double limit = Double.parseDouble(comparison.group(2));
        return Optional.of(value -> (value < limit && operator.contains("<"))
                || (value == limit && operator.contains("="))
                || (value > limit && operator.contains(">")));
    }
}
