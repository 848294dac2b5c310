package dev.lastro.text.redaction;

import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Replaces the chosen kinds of personal data with placeholders, and counts them. One for each document; not thread-safe. */
public final class Redactor {

    private static final List<Detector> DETECTORS = Stream.of(
                    Emails.DETECTOR,
                    BankNumbers.IBAN,
                    BankNumbers.CARD,
                    NationalIds.CNPJ,
                    NationalIds.CPF,
                    NationalIds.SSN,
                    BirthDates.DETECTOR,
                    Telephones.DETECTOR)
            .sorted(Comparator.comparing(Detector::kind))
            .toList();

    /** The start of a telephone number can pass for a whole one. */
    private static final Pattern LAST_GROUP = Pattern.compile("[\\p{Pd}−][\\s>]*\\d{4}");

    private final Set<PersonalData> kinds;
    private final Allowance allowance;
    private final Map<PersonalData, Integer> counts = new EnumMap<>(PersonalData.class);

    public Redactor(Set<PersonalData> kinds, Allowance allowance) {
        this.allowance = allowance;
        this.kinds = kinds;
    }

    public String redact(String text) {
        return redact(text, "");
    }

    /** Redacts a field's value. Its name is context: {@code birthDate} or {@code home_phone} says what a number is. */
    public String redactValue(String field, String value) {
        return redact(value, field.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[_.\\d]", " ") + ": ");
    }

    /** How many of each kind have been replaced so far. */
    public Map<PersonalData, Integer> counts() {
        return Collections.unmodifiableMap(counts);
    }

    private String redact(String text, String label) {
        if (kinds.isEmpty()) {
            return text;
        }
        Reading reading = Reading.of(text);
        for (Detector detector : DETECTORS) {
            if (kinds.contains(detector.kind())) {
                reading = replace(reading, detector.kind(), valuesIn(reading, detector, label));
            }
        }
        return reading.source();
    }

    /** A value that is whole as it stands does not take in what follows a line break or a dash. */
    private List<Detector.Range> valuesIn(Reading reading, Detector detector, String label) {
        NavigableMap<Integer, Detector.Range> values = new TreeMap<>();
        detector.findIn(reading.plain(), label, allowance).forEach(value -> values.put(value.start(), value));
        List<Detector.Range> joined =
                reading.joined().differs() ? detector.findIn(reading.joined().text(), label, allowance) : List.of();
        for (Detector.Range found : joined) {
            Detector.Range value = reading.joined().inSource(found);
            Map.Entry<Integer, Detector.Range> last = values.lowerEntry(value.end());
            boolean isNew = last == null || last.getValue().end() <= value.start();
            boolean completes = last != null
                    && last.getKey() == value.start()
                    && LAST_GROUP
                            .matcher(reading.plain())
                            .region(Math.min(last.getValue().end(), value.end()), value.end())
                            .matches();
            // More than one line break makes a column of numbers.
            if ((isNew || completes)
                    && StringUtils.countMatches(reading.plain().substring(value.start(), value.end()), '\n') <= 1) {
                values.put(value.start(), value);
            }
        }
        return values.values().stream().filter(value -> !value.kept()).toList();
    }

    private Reading replace(Reading reading, PersonalData kind, List<Detector.Range> values) {
        if (values.isEmpty()) {
            return reading;
        }
        StringBuilder redacted = new StringBuilder();
        int copied = 0;
        for (Detector.Range value : values) {
            Detector.Range range = reading.normalised().inSource(value);
            redacted.append(reading.source(), copied, range.start()).append(kind.placeholder());
            copied = range.end();
        }
        counts.merge(kind, values.size(), Integer::sum);
        return Reading.of(
                redacted.append(reading.source(), copied, reading.source().length())
                        .toString());
    }

    /** A text, and the forms of it that are searched. */
    private record Reading(String source, NormalisedText normalised, String plain, NormalisedText joined) {

        static Reading of(String source) {
            NormalisedText normalised = NormalisedText.of(source);
            String plain = normalised.text();
            return new Reading(source, normalised, plain, NormalisedText.joining(plain));
        }
    }
}
