package dev.lastro.text.redaction;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
                List<Detector.Range> onOneLine = detector.findIn(reading.plain(), label, allowance);
                reading = replace(
                        reading,
                        detector.kind(),
                        merge(onOneLine, wrappedValues(reading, detector, label), reading.plain()));
            }
        }
        return reading.source();
    }

    /** Those that run over one line break. More than one is a column of numbers. */
    private List<Detector.Range> wrappedValues(Reading reading, Detector detector, String label) {
        if (!reading.unwrapped().differs()) {
            return List.of();
        }
        return detector.findIn(reading.unwrapped().text(), label, allowance).stream()
                .map(reading.unwrapped()::inSource)
                .filter(range ->
                        StringUtils.countMatches(reading.plain().substring(range.start(), range.end()), '\n') == 1)
                .toList();
    }

    /** A value that is whole at its line's end does not take in the next line. One that ends there in a hyphen does. */
    private static List<Detector.Range> merge(
            List<Detector.Range> onOneLine, List<Detector.Range> wrapped, String text) {
        List<Detector.Range> merged = new ArrayList<>();
        List<Detector.Range> all = Stream.concat(onOneLine.stream(), wrapped.stream())
                .sorted(Comparator.comparingInt(Detector.Range::start))
                .toList();
        for (Detector.Range value : all) {
            Detector.Range last = merged.isEmpty() ? null : merged.getLast();
            if (last == null || value.start() >= last.end()) {
                merged.add(value);
            } else if (value.end() > last.end() && (value.start() > last.start() || text.charAt(last.end()) != '\n')) {
                merged.set(merged.size() - 1, new Detector.Range(last.start(), value.end()));
            }
        }
        return merged;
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
    private record Reading(String source, NormalisedText normalised, String plain, NormalisedText unwrapped) {

        static Reading of(String source) {
            NormalisedText normalised = NormalisedText.of(source);
            String plain = normalised.text();
            return new Reading(source, normalised, plain, NormalisedText.unwrapping(plain));
        }
    }
}
