package dev.lastro.text.extraction;

import dev.lastro.text.extraction.ocr.Tesseract;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Finds out, when a scan arrives, whether Tesseract is there. It has it installed first if there is a program for that. */
final class OcrProvider {

    private static final Duration INSTALL_TIMEOUT = Duration.ofMinutes(10);

    /** An installer that failed is not run for each scan of a backfill. */
    private static final Duration BETWEEN_INSTALLS = Duration.ofMinutes(10);

    private final Tesseract tesseract;
    private final @Nullable String installer;
    private final Clock clock;
    private final Lock lock = new ReentrantLock();
    private Instant nextInstall = Instant.MIN;
    private volatile boolean found;

    OcrProvider(Tesseract tesseract, @Nullable String installer, Clock clock) {
        this.tesseract = tesseract;
        this.installer = installer;
        this.clock = clock;
    }

    boolean wasFound() {
        return found;
    }

    boolean provide() throws InterruptedException {
        lock.lockInterruptibly();
        try {
            found = tesseract.isInstalled() || (install() && tesseract.isInstalled());
            return found;
        } finally {
            lock.unlock();
        }
    }

    private boolean install() throws InterruptedException {
        if (installer == null || clock.instant().isBefore(nextInstall)) {
            return false;
        }
        try {
            Process process = new ProcessBuilder(installer).inheritIO().start();
            try {
                return process.waitFor(INSTALL_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
            } finally {
                process.descendants().forEach(ProcessHandle::destroy);
                process.destroy();
            }
        } catch (IOException cannotBeRun) {
            return false;
        } finally {
            nextInstall = clock.instant().plus(BETWEEN_INSTALLS);
        }
    }
}
