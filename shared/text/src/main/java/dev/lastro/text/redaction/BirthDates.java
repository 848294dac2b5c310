package dev.lastro.text.redaction;

import java.util.regex.Pattern;

/** A date is personal only when the words before it say that somebody was born on it. */
final class BirthDates {

    private static final String MONTH =
            "(?iu:jan|ene|fe[bv]|mar|a[bp]r|ma[iy]|ju[nl]|a[ug]|se[pt]|o[cu]t|nov|d[ei][cz])\\p{L}{0,7}\\.?";
    private static final String DAY = "\\d\\d?(?:st|nd|rd|th|º)?";
    private static final Pattern CUE = PatternMatch.cue(
            "born|birth|birthday|birthdate|dateofbirth|dob|d\\.o\\.b|nascid[oa]|nasceu|nasci|nascimento(?! em)|nasc|nacid[oa]|nació|nacimiento");

    /** A cohort's bounds, or a date in the next clause, are nobody's birthday. */
    private static final Pattern NOT_THE_DAY = Pattern.compile(
            "(?:born|births?|nascid[oa]s?|nacid[oa]s?) (?:between|from|after|before|since|during|entre|após|antes|desde)|birth (?:cohort|weight|rate)");

    static final Detector DETECTOR = new Detector(
            PersonalData.BIRTH_DATE,
            Pattern.compile(Detector.START + "(?:"
                    + "\\d{4}-\\d\\d-\\d\\d(?:T[\\d:.]{5,18}Z?)?"
                    + "|\\d{4}[/.]\\d\\d?[/.]\\d\\d?"
                    + "|\\d\\d?[/.-]\\d\\d?[/.-](?:\\d{4}|\\d\\d)"
                    + "|" + DAY + "[ /-](?:de |of )?" + MONTH + ",?[ /-](?:de )?\\d{4}"
                    + "|" + MONTH + " " + DAY + ",? \\d{4}"
                    + ")" + Detector.END),
            match -> CUE.matcher(match.before()).find()
                    && !NOT_THE_DAY.matcher(match.before()).find());

    private BirthDates() {}
}
