package dev.lastro.text.redaction;

import java.util.regex.Pattern;

/** Brazil's CPF and CNPJ, and the Social Security number of the United States. */
final class NationalIds {

    private static final Pattern CPF_CUE = PatternMatch.cue("cpf");
    private static final Pattern CNPJ_CUE = PatternMatch.cue("cnpj");
    private static final Pattern SSN_CUE = PatternMatch.cue("ssn|ss#|social security");
    private static final Pattern TIMESTAMP = Pattern.compile("(?:19|20)\\d\\d[01]\\d[0-3]\\d[0-2]\\d[0-5]\\d[0-5]\\d");

    /** The weights of a CPF's digits rise from the right without end; a CNPJ's start over after 9. */
    private static final int CPF_HIGHEST_WEIGHT = 11;

    private static final int CNPJ_HIGHEST_WEIGHT = 9;

    static final Detector CPF = new Detector(
            PersonalData.CPF,
            Pattern.compile("(?=\\d)" + Detector.START + "\\d{3}[. ]?\\d{3}[. ]?\\d{3}[ ./-]?\\d\\d" + Detector.END),
            match -> isTaxId(match, CPF_CUE, CPF_HIGHEST_WEIGHT));

    /** From July 2026 the first twelve places may be letters. */
    static final Detector CNPJ = new Detector(
            PersonalData.CNPJ,
            Pattern.compile("(?=[0-9A-Z]{2})" + Detector.START
                    + "[0-9A-Z]{2}\\.?[0-9A-Z]{3}\\.?[0-9A-Z]{3}/?[0-9A-Z]{4}-?\\d\\d" + Detector.END),
            match -> isTaxId(match, CNPJ_CUE, CNPJ_HIGHEST_WEIGHT));

    /** It has no check digit, only ranges that are never issued. */
    static final Detector SSN = new Detector(
            PersonalData.SSN,
            Pattern.compile("(?=\\d)" + Detector.START + "(?!000|666|9)\\d{3}([ -]?)(?!00)\\d\\d\\1(?!0000)\\d{4}"
                    + Detector.END),
            match -> match.isCuedBy(SSN_CUE) || (match.text().contains("-") && !match.isReference()));

    private NationalIds() {}

    /** A mistyped number still goes if it is both named and punctuated as one. */
    private static boolean isTaxId(PatternMatch match, Pattern cue, int highestWeight) {
        String id = match.bare();
        boolean checks = id.chars().distinct().count() > 1
                && checkDigitHolds(id, id.length() - 2, highestWeight)
                && checkDigitHolds(id, id.length() - 1, highestWeight);
        if (match.isCuedBy(cue)) {
            return checks || match.isPunctuated();
        }
        return checks
                && (match.isPunctuated()
                        || !(match.isReference() || TIMESTAMP.matcher(id).matches()));
    }

    /** A letter counts as its ASCII code less 48, as a digit does. */
    private static boolean checkDigitHolds(String id, int place, int highestWeight) {
        int sum = 0;
        for (int i = 0; i < place; i++) {
            sum += (id.charAt(place - 1 - i) - '0') * (2 + i % (highestWeight - 1));
        }
        int rest = sum % 11;
        return id.charAt(place) - '0' == (rest < 2 ? 0 : 11 - rest);
    }
}
