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
public record FileSettings(int parsers, DataSize heap, Duration timeout, DataSize spoolSize) {

    public FileSettings {
        if (parsers < 1 || !timeout.isPositive()) {
            throw new IllegalArgumentException("lastro.files.parsers and lastro.files.timeout must be above zero");
        }
    }
}
