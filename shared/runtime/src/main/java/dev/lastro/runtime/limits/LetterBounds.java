package dev.lastro.runtime.limits;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.unit.DataSize;

/** The settings under {@code lastro.letters}: how much the table of dead and waiting letters may hold. */
@ConfigurationProperties("lastro.letters")
public record LetterBounds(long maxCount, DataSize maxBytes) {}
