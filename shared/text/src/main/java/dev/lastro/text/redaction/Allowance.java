package dev.lastro.text.redaction;

import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * What is kept although it has the form of personal data.
 *
 * @param strict if not, what names no person is kept: role mailboxes, toll-free numbers and remotes
 * @param values addresses and numbers, and domains whose addresses are all kept
 */
public record Allowance(boolean strict, Set<String> values) {

    public static final Allowance DEFAULT = new Allowance(false, Set.of());
    public static final Allowance NOTHING = new Allowance(true, Set.of());

    /** A number is the same with or without its country's code. */
    private static final int LONGEST_COUNTRY_CODE = 3;

    private static final int SHORTEST_NATIONAL_NUMBER = 9;

    boolean keeps(PersonalData kind, PatternMatch match) {
        return switch (kind) {
            case EMAIL ->
                (!strict && Emails.namesNobody(match))
                        || values.stream().anyMatch(value -> Emails.isCoveredBy(match.text(), value));
            case PHONE ->
                (!strict && Telephones.isTollFree(match.text()))
                        || values.stream().anyMatch(value -> isSameTelephone(match.bare(), PatternMatch.bare(value)));
            default -> values.stream().map(PatternMatch::bare).anyMatch(match.bare()::equals);
        };
    }

    private static boolean isSameTelephone(String one, String other) {
        String shorter = StringUtils.stripStart(one.length() < other.length() ? one : other, "0");
        String longer = StringUtils.stripStart(one.length() < other.length() ? other : one, "0");
        return one.equals(other)
                || (longer.endsWith(shorter)
                        && shorter.length() >= SHORTEST_NATIONAL_NUMBER
                        && longer.length() - shorter.length() <= LONGEST_COUNTRY_CODE);
    }
}
