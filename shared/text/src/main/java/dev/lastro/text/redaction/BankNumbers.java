package dev.lastro.text.redaction;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Payment cards and IBANs. */
final class BankNumbers {

    private static final Pattern CARD_CUE = PatternMatch.cue(
            "cards?|cc|cartão|cartao|tarjeta|visa|mastercard|amex|maestro|credit|debit|crédito|débito");

    /** The prefixes and lengths of Visa, Mastercard, American Express, Diners Club, JCB, and Discover, Elo and UnionPay. */
    private static final Pattern ISSUED = Pattern.compile(
            "4(?:\\d{12}|\\d{15}|\\d{18})|(?:5\\d|2[2-7])\\d{14}|3[47]\\d{13}|3[068]\\d{12}|35\\d{14,17}|6\\d{15,18}");

    /** A card that was wrapped at any digit looks like this, and so do two amounts. */
    private static final Pattern TWO_NUMBERS = Pattern.compile("\\d+ \\d+");

    private static final int SHORTEST_CARD = 12;
    private static final int LONGEST_CARD = 19;
    private static final int SHORTEST_IBAN = 15;
    private static final BigInteger IBAN_MODULUS = BigInteger.valueOf(97);
    private static final Pattern IBAN_CUE = PatternMatch.cue("iban");
    private static final Set<String> COUNTRIES = Set.of(Locale.getISOCountries());
    private static final int FEWEST_IBAN_DIGITS = 8;

    static final Detector CARD = new Detector(
            PersonalData.CARD,
            Pattern.compile("(?=\\d)" + Detector.START
                    + "(?:\\d{12,19}|\\d{4}(?:[\\h.-]\\d{1,6}){2,4}|\\d{4,15} \\d{1,15})" + Detector.END),
            BankNumbers::isCard);

    static final Detector IBAN = new Detector(
            PersonalData.IBAN,
            Pattern.compile("(?=[A-Za-z]{2}\\d\\d)" + Detector.START
                    + "[A-Za-z]{2}\\d\\d(?:[\\h-]?[A-Za-z0-9]{4}){2,7}(?:[\\h-]?[A-Za-z0-9]{1,3})?" + Detector.END),
            BankNumbers::isIban);

    private BankNumbers() {}

    /** One number in ten passes Luhn's check, so it also has to be called a card, or look like an issuer's. */
    private static boolean isCard(PatternMatch match) {
        String digits = match.bare();
        return digits.length() >= SHORTEST_CARD
                && digits.length() <= LONGEST_CARD
                && passesLuhn(digits)
                && (match.isCuedBy(CARD_CUE)
                        || (ISSUED.matcher(digits).matches()
                                && !TWO_NUMBERS.matcher(match.text()).matches()
                                && (match.isPunctuated() || !match.isReference())));
    }

    private static boolean passesLuhn(String digits) {
        int sum = 0;
        for (int place = 0; place < digits.length(); place++) {
            int value = (digits.charAt(digits.length() - 1 - place) - '0') << (place % 2);
            sum += value / 10 + value % 10;
        }
        return sum % 10 == 0;
    }

    /** One in 97 of all hashes, accession numbers and words after a gene's name passes the check too. */
    private static boolean isIban(PatternMatch match) {
        String iban = match.bare();
        boolean looksLikeHash = match.text().matches("[a-f]{2}\\d++[a-f][0-9a-f]*") && !match.isCuedBy(IBAN_CUE);
        boolean plausible = iban.length() >= SHORTEST_IBAN
                && COUNTRIES.contains(iban.substring(0, 2))
                && iban.chars().filter(Character::isDigit).count() >= FEWEST_IBAN_DIGITS;
        if (!plausible || looksLikeHash) {
            return false;
        }
        String rotated = iban.substring(4) + iban.substring(0, 4);
        String number = rotated.chars()
                .mapToObj(unit -> String.valueOf(Character.digit(unit, Character.MAX_RADIX)))
                .collect(Collectors.joining());
        return new BigInteger(number).mod(IBAN_MODULUS).equals(BigInteger.ONE);
    }
}
