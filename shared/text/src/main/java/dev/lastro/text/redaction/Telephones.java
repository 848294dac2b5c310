package dev.lastro.text.redaction;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.PhoneNumberUtil.PhoneNumberType;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Almost any digits are a number somewhere, so one counts only if it is written as one or called one. */
final class Telephones {

    private static final PhoneNumberUtil PLANS = PhoneNumberUtil.getInstance();
    private static final int FEWEST_DIGITS = 7;
    private static final int MAX_DIGITS = 16;

    private static final Pattern CUE = PatternMatch.cue(
            "(?:tele|cell)?phones?|tel|mobile|cell(?=:)|fax|desk(?=:)|whatsapp|(?:tele)?fones?|celular|cel|teléfono|telefono|móvil");

    /** Words that are as often about programs, whose counts and error codes are bare digits. */
    private static final String CALLING =
            "sms|calls?|calling|dial|ring|messages?|answering|reach|contact|ligue|ligar|contato|llam[ae]r?";

    private static final Pattern CALLING_IN_SENTENCE =
            Pattern.compile(PatternMatch.cue(CALLING).pattern() + "[^.!?]*$");
    private static final Pattern CALLING_AT =
            Pattern.compile(PatternMatch.cue(CALLING).pattern() + "[^.!?]* (?:at|on|to|para|no|pelo|al) $");
    private static final Pattern OWN_LABEL = Pattern.compile(CUE + "(?: updated| d[oa] \\p{L}+)?\\P{L}*$");
    private static final Pattern LABEL_AFTER =
            Pattern.compile("[ (-]{1,2}(?:office|fax|mobile|cell|home|work)(?! ?\\p{L})");
    private static final Pattern EXTENSION = Pattern.compile(" ?(?:x|ext\\.?) ?\\d+$");
    private static final Pattern BRAZILIAN = Pattern.compile(
            "(?:55 ?)?(?:\\(0?\\d\\d\\) ?(?:9[ .]?)?\\d{4}[ .-]?|0?\\d\\d[ -](?:9 ?\\d{4}[ -]|\\d{4}-))\\d{4}");
    private static final Pattern BRAZILIAN_LOCAL_MOBILE = Pattern.compile("9[6-9]\\d{3}-\\d{4}");
    private static final Pattern NORTH_AMERICAN =
            Pattern.compile("(?:(?:00)?1[ .-])?(?:\\(\\d{3}\\) ?\\d{3}[ .-]|\\d{3}([.-])\\d{3}\\1)\\d{4}");

    private static final Pattern TOLL_FREE = Pattern.compile(
            "(?:(?:\\+|00)?1[ .-]?)?\\(?8(?:00|33|44|55|66|77|88)\\)?[ .-]\\d{3}[ .-]\\d{4}|1800\\d{7}|\\(?0(?:800|808|300)\\)?[\\d .-]{6,10}|(?:400[0-4]|4020|3003)[ .-]\\d{4}");
    private static final Set<PhoneNumberType> FOR_BUSINESSES =
            Set.of(PhoneNumberType.TOLL_FREE, PhoneNumberType.SHARED_COST);
    private static final Pattern COORDINATE = Pattern.compile("\\+\\d{1,3}\\.\\d{1,7}");
    private static final Pattern THOUSANDS = Pattern.compile("\\+ ?\\d{1,3}(?:[ .]\\d{3})+");

    /** Right before a number: the start of a code, what it is the number of, or a state whose ZIP codes begin with 96 to 99. */
    private static final Pattern NAMES_A_THING = Pattern.compile("(?:\\p{L}-|(?<!\\p{L})(?:"
            + "contract|contrato|transaction|transação|policy|apólice|permit|licen[cs]e|case|processo|claim|account|conta|matrícula|booking|reserva|model|modelo|item|code|código|zip"
            + "|ca|hi|wa|ak|(?<=, )or|washington|oregon|alaska|hawaii"
            + ")(?: (?:no\\.?|nº|number|número|is))*[:#, ]+)$");

    /** Dates, ranges of years, decimals, thousands and IPv4 addresses. */
    private static final Pattern OTHER_NUMBER = Pattern.compile(
            "(?:\\d{4}[.-]\\d\\d?[.-]\\d\\d?|\\d\\d?[.-]\\d\\d?[.-]\\d{4})(?: .*)?"
                    + "|\\(?(?:19|20)\\d\\d ?- ?(?:19|20)\\d\\d|\\d+\\.\\d+|[1-9]\\d{0,2}(?:\\.\\d{3})+|\\d{1,3}(?:\\.\\d{1,3}){3}");

    static final Detector DETECTOR = new Detector(
            PersonalData.PHONE,
            Pattern.compile("(?=[\\d+(])" + Detector.START
                    + "(?:\\+ ?)?(?:\\(\\+?\\d{1,4}\\)\\h?)?\\d{1,15}+(?:(?:[\\h.-]|\\h?\\(\\d{1,4}\\)\\h?)\\d{1,12}+){0,6}"
                    + "(?: ?(?:x|ext\\.?) ?\\d{1,6})?" + Detector.END),
            Telephones::isTelephone);

    private Telephones() {}

    private static boolean isTelephone(PatternMatch match) {
        String number = EXTENSION.matcher(match.text()).replaceFirst("");
        long digits = number.chars().filter(Character::isDigit).count();
        if (digits < FEWEST_DIGITS
                || digits > MAX_DIGITS
                || OTHER_NUMBER.matcher(number).matches()) {
            return false;
        }
        if (number.contains("+")) {
            return isInternational(number, match);
        }
        return isLaidOutAsOne(number)
                || isLocalMobile(match)
                || isNamedOne(match)
                || (isCalledOne(match) && !match.isReference());
    }

    /** A change or a coordinate has a sign too. */
    private static boolean isInternational(String number, PatternMatch match) {
        boolean isNamed = match.isCuedBy(CUE);
        return (isNamed || !COORDINATE.matcher(number).matches())
                && parse(number, "ZZ")
                        .filter(
                                !isNamed && THOUSANDS.matcher(number).matches()
                                        ? PLANS::isValidNumber
                                        : PLANS::isPossibleNumber)
                        .isPresent();
    }

    private static boolean isLaidOutAsOne(String number) {
        return (BRAZILIAN.matcher(number).matches()
                        && parse(number, "BR").filter(PLANS::isPossibleNumber).isPresent())
                || NORTH_AMERICAN.matcher(number).matches();
    }

    /** Brazil's form with no area code is also that of a ZIP code, and of many a reference. */
    private static boolean isLocalMobile(PatternMatch match) {
        return BRAZILIAN_LOCAL_MOBILE.matcher(match.text()).matches()
                && !match.isReference()
                && !NAMES_A_THING.matcher(match.before()).find();
    }

    /** Also a number whose cost is shared: only a business has either. */
    static boolean isTollFree(String number) {
        return TOLL_FREE.matcher(EXTENSION.matcher(number).replaceFirst("")).matches()
                || (number.contains("+")
                        && parse(number, "ZZ")
                                .map(PLANS::getNumberType)
                                .filter(FOR_BUSINESSES::contains)
                                .isPresent());
    }

    /** In "phone #" or "tel. do pedido" the number is a telephone's. In "phone serial number" it is not. */
    private static boolean isNamedOne(PatternMatch match) {
        return match.isCuedBy(CUE)
                && (!match.isReference() || OWN_LABEL.matcher(match.before()).find());
    }

    private static boolean isCalledOne(PatternMatch match) {
        return match.isCuedBy(match.isPunctuated() ? CALLING_IN_SENTENCE : CALLING_AT)
                || LABEL_AFTER.matcher(match.after()).lookingAt();
    }

    private static Optional<PhoneNumber> parse(String number, String region) {
        try {
            return Optional.of(PLANS.parse(number, region));
        } catch (NumberParseException e) {
            return Optional.empty();
        }
    }
}
