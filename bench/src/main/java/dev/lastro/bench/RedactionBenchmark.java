package dev.lastro.bench;

import dev.lastro.bench.corpus.DataFolder;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Report;
import dev.lastro.index.collection.Redaction;
import dev.lastro.text.extraction.Extraction;
import dev.lastro.text.extraction.Extractor;
import dev.lastro.text.extraction.ParseRequest;
import dev.lastro.text.extraction.ocr.Tesseract;
import dev.lastro.text.redaction.PersonalData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What default redaction finds of labelled personal data, and what it takes out of texts that are nobody's secret. */
final class RedactionBenchmark {

    private static final List<String> LABELS =
            List.of("EMAIL_ADDRESS", "IBAN_CODE", "US_SSN", "CREDIT_CARD", "PHONE_NUMBER");

    private RedactionBenchmark() {}

    static void run(BenchOptions setting) {
        DataFolder data = setting.data();
        Report.heading("Presidio's sentences: spans whose value is gone");
        LABELS.forEach(label -> reportRecall(label, data.personalData()));
        Report.heading("Texts that redaction alters, and each place");
        reportAltered(
                "The Rust book", data.edited("after").stream().map(Text::body).toList());
        for (String set : List.of("scifact", "faquad", "squad2", "xquad-en")) {
            reportAltered(set, data.corpus(set).stream().map(Text::body).toList());
        }
        reportAltered(
                "The files",
                textsOf(Stream.of("documents", "misread")
                        .flatMap(folder -> data.filesIn(folder).stream())
                        .toList()));
        reportAltered("ICDAR's PDFs", textsOf(data.icdarFiles()));
    }

    private static void reportRecall(String label, List<JsonNode> sentences) {
        List<Boolean> gone = sentences.stream()
                .flatMap(sentence -> sentence.required("spans")
                        .valueStream()
                        .filter(span -> span.required("type").asString().equals(label))
                        .map(span -> !Redaction.DEFAULT
                                .apply(sentence.required("text").asString())
                                .contains(span.required("value").asString())))
                .toList();
        Report.figure(label, Collections.frequency(gone, true), "of " + gone.size());
    }

    /** Whether a place is a false positive takes a reader to say, so each is printed with the words before it. */
    private static void reportAltered(String name, List<String> texts) {
        List<String> altered = texts.stream()
                .flatMap(text -> Stream.of(Redaction.DEFAULT.apply(text)).filter(redacted -> !redacted.equals(text)))
                .toList();
        Report.figure(name, altered.size(), "of " + texts.size());
        Pattern place = Pattern.compile(".{0,40}(?:"
                + Stream.of(PersonalData.values())
                        .map(kind -> Pattern.quote(kind.placeholder()))
                        .collect(Collectors.joining("|"))
                + ")");
        altered.forEach(
                text -> place.matcher(text).results().forEach(found -> System.out.println("      " + found.group())));
    }

    private static List<String> textsOf(List<Path> files) {
        List<String> texts = new ArrayList<>();
        Extractor.Settings settings =
                new Extractor.Settings(1, 512 << 20, 8 << 20, new Tesseract("tesseract", "eng"), null);
        try (Extractor extractor = new Extractor(settings, Clock.systemUTC())) {
            for (Path file : files) {
                ParseRequest request = new ParseRequest(file.toString(), /* withNotes= */ false, Duration.ofMinutes(2));
                Extraction result = extractor.extract(request, out -> Files.copy(file, out));
                if (result instanceof Extraction.Text text) {
                    texts.add(text.text());
                } else if (result instanceof Extraction.Crashed || result instanceof Extraction.Unavailable) {
                    throw new IllegalStateException(file + ": " + result);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
        return texts;
    }
}
