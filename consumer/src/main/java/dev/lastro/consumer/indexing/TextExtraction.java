package dev.lastro.consumer.indexing;

import static java.util.Objects.requireNonNull;

import dev.lastro.consumer.failure.Failure;
import dev.lastro.consumer.failure.FailureException;
import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.gate.ParserHealth;
import dev.lastro.index.spool.Spool;
import dev.lastro.models.Urgency;
import dev.lastro.protocol.Body;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.Write;
import dev.lastro.runtime.limits.FileSettings;
import dev.lastro.text.extraction.Extraction;
import dev.lastro.text.extraction.Extractor;
import dev.lastro.text.extraction.ParseRequest;
import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.extraction.ocr.Tesseract;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The first step of indexing: puts a file's text in the file's place. */
@Component
class TextExtraction implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(TextExtraction.class);

    /** A waiting letter is tried again at once, so this is all that paces a parser that will not start. */
    private static final Duration PAUSE_WITHOUT_PARSER = Duration.ofSeconds(2);

    private static final Failure FILE_MISSING = new Failure.Permanent(
            Failure.Stage.EXTRACT,
            "file_missing",
            "The file is not in the spool, as happens when its upload was not acknowledged; send it again");

    private final Extractor extractor;

    private final Duration timeout;
    private final DatabaseGate database;
    private final ParserHealth health;
    private final Spool spool;
    private final IndexingMetrics metrics;

    TextExtraction(
            FileSettings settings,
            Limits limits,
            DatabaseGate database,
            ParserHealth health,
            Spool spool,
            IndexingMetrics metrics,
            Clock clock) {
        FileSettings.Ocr ocr = settings.ocr();
        this.extractor = new Extractor(
                new Extractor.Settings(
                        settings.parsers(),
                        settings.heap().toBytes(),
                        limits.textBytes(),
                        new Tesseract(ocr.program(), ocr.languages()),
                        ocr.installer().isEmpty() ? null : ocr.installer()),
                clock);

        this.timeout = settings.timeout();
        this.database = database;
        this.health = health;
        this.spool = spool;
        this.metrics = metrics;
    }

    /** An upsert's content with text as its body, its file's title if it had a file, and what was left unread of that. */
    record Extracted(Content content, @Nullable String fileTitle, List<Unread> unread) {}

    Extracted contentOf(Write upsert, boolean withNotes, Urgency urgency) {
        ParseRequest request = new ParseRequest(upsert.key().id(), withNotes, timeout);
        Content sent = requireNonNull(upsert.content());
        return switch (sent.body()) {
            case Body.Text text -> new Extracted(sent, null, List.of());
            case Body.File file ->
                extracted(sent, request, urgency, out -> file.open().transferTo(out));
            case Body.Spooled file -> extracted(sent, request, urgency, out -> copy(file, out));
        };
    }

    @Override
    public void close() {
        extractor.close();
    }

    private Extracted extracted(Content sent, ParseRequest request, Urgency urgency, Extractor.Bytes file) {
        return switch (metrics.time("extract", () -> extract(request, urgency, file))) {
            case Extraction.Text(String text, String title, List<Unread> unread) ->
                new Extracted(sent.withBody(new Body.Text(text)), title, unread);
            case Extraction.NeedsOcr scan ->
                throw new FailureException(
                        new Failure.TooSlowForLive("The file has scanned pages, which are read in the bulk lane"));
            case Extraction.Refused(Extraction.Cause cause, String reason) ->
                throw new FailureException(new Failure.Permanent(Failure.Stage.EXTRACT, cause.code(), reason));
            case Extraction.Crashed(String reason) ->
                throw new FailureException(
                        new Failure.Transient(Failure.Stage.EXTRACT, Extraction.Cause.UNREADABLE.code(), reason));
            case Extraction.Unavailable(String reason) -> throw new FailureException(new Failure.ParserDown(reason));
        };
    }

    private Extraction extract(ParseRequest request, Urgency urgency, Extractor.Bytes file) {
        try {
            Extraction result =
                    urgency == Urgency.LIVE ? extractor.extract(request, file) : extractor.extractInBulk(request, file);
            health.observe(result);
            if (result instanceof Extraction.Unavailable(String reason)) {
                log.warn("A file has to wait. {}", reason);
                Thread.sleep(PAUSE_WITHOUT_PARSER);
            }
            return result;
        } catch (InterruptedException e) {
            throw FailureException.interrupted();
        }
    }

    private void copy(Body.Spooled file, OutputStream out) throws IOException {
        int offset = 0;
        while (offset < file.size()) {
            byte[] chunk = chunkAt(file, offset);
            out.write(chunk);
            offset += chunk.length;
        }
    }

    /** If a later write took the file with it, this one is found stale when its letter is filed. */
    private byte[] chunkAt(Body.Spooled file, int offset) {
        return database.call(() -> spool.read(file.id(), offset)).orElseThrow(() -> new FailureException(FILE_MISSING));
    }
}
