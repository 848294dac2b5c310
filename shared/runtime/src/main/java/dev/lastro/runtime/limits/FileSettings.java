package dev.lastro.runtime.limits;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.unit.DataSize;

/**
 * The settings under {@code lastro.files}.
 *
 * @param parsers how many files a worker parses at once, each in a process of its own
 * @param heap of each of those processes
 * @param timeout for parsing one file
 * @param spoolSize of all the files that wait in PostgreSQL, those of dead letters included
 */
@ConfigurationProperties("lastro.files")
public record FileSettings(int parsers, DataSize heap, Duration timeout, DataSize spoolSize, Ocr ocr) {

    /**
     * The settings of Tesseract.
     *
     * @param program its path, or its name on the PATH
     * @param installer a program that is run if a scan arrives and Tesseract is missing; empty for none
     */
    public record Ocr(String program, String languages, String installer) {

        public Ocr {
            if (!languages.matches("\\w+(?:\\+\\w+)*")) {
                throw new IllegalArgumentException(
                        "lastro.files.ocr.languages must be Tesseract's names with plus signs between them, such as eng+por");
            }
        }
    }

    public FileSettings {
        if (parsers < 1 || !timeout.isPositive()) {
            throw new IllegalArgumentException("lastro.files.parsers and lastro.files.timeout must be above zero");
        }
    }
}
