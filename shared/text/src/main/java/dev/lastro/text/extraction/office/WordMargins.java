package dev.lastro.text.extraction.office;

import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which of a Word file's headers, or of its footers, are on a page. Word keeps those of first and even pages when they
 * are turned off, and a section that defines none has those of the section before it.
 */
final class WordMargins<T> {

    enum Pages {
        FIRST,
        EVEN,
        DEFAULT
    }

    private final boolean evenPagesDiffer;
    private final Map<Pages, T> current = new EnumMap<>(Pages.class);
    private final Set<T> shown = new LinkedHashSet<>();

    WordMargins(boolean evenPagesDiffer) {
        this.evenPagesDiffer = evenPagesDiffer;
    }

    void define(Pages pages, T margin) {
        current.put(pages, margin);
    }

    void endSection(boolean firstPageDiffers) {
        current.forEach((pages, margin) -> {
            if (pages == Pages.DEFAULT || (pages == Pages.FIRST ? firstPageDiffers : evenPagesDiffer)) {
                shown.add(margin);
            }
        });
    }

    List<T> shown() {
        return List.copyOf(shown);
    }
}
