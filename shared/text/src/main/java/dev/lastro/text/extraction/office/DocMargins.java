package dev.lastro.text.extraction.office;

import static dev.lastro.text.extraction.office.WordMargins.Pages.DEFAULT;
import static dev.lastro.text.extraction.office.WordMargins.Pages.EVEN;
import static dev.lastro.text.extraction.office.WordMargins.Pages.FIRST;

import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.hwpf.HWPFDocument;
import org.apache.poi.hwpf.model.FileInformationBlock;
import org.apache.poi.hwpf.model.GenericPropertyNode;
import org.apache.poi.hwpf.model.PlexOfCps;
import org.apache.poi.hwpf.model.SEPX;
import org.apache.poi.hwpf.usermodel.Range;

/** The headers and footers that the sections of a Word file of 97 to 2003 show. [MS-DOC] 2.3.3 gives their order. */
final class DocMargins {

    /** The separators of notes come first. */
    private static final int FIRST_STORY = 6;

    private static final List<WordMargins.Pages> PAGES_OF_STORIES = List.of(EVEN, DEFAULT, EVEN, DEFAULT, FIRST, FIRST);
    private static final List<Boolean> IS_HEADER = List.of(true, true, false, false, true, false);

    private DocMargins() {}

    static Stream<Range> shownIn(HWPFDocument word) {
        Range all = word.getHeaderStoryRange();
        if (all.getStartOffset() == all.getEndOffset()) {
            return Stream.empty();
        }
        FileInformationBlock index = word.getFileInformationBlock();
        PlexOfCps stories = new PlexOfCps(word.getTableStream(), index.getPlcfHddOffset(), index.getPlcfHddSize(), 0);
        WordMargins<Range> headers = new WordMargins<>(word.getDocProperties().isFFacingPages());
        WordMargins<Range> footers = new WordMargins<>(word.getDocProperties().isFFacingPages());
        int next = FIRST_STORY;
        for (SEPX section : word.getSectionTable().getSections()) {
            for (int kind = 0; kind < PAGES_OF_STORIES.size() && next < stories.length(); kind++) {
                GenericPropertyNode story = stories.getProperty(next++);
                int start = all.getStartOffset() + story.getStart();
                int end = Math.min(all.getStartOffset() + story.getEnd(), all.getEndOffset());
                if (start < end) {
                    (IS_HEADER.get(kind) ? headers : footers)
                            .define(PAGES_OF_STORIES.get(kind), new Range(start, end, word));
                }
            }
            boolean firstPageDiffers = section.getSectionProperties().getFTitlePage();
            headers.endSection(firstPageDiffers);
            footers.endSection(firstPageDiffers);
        }
        return Stream.concat(headers.shown().stream(), footers.shown().stream());
    }
}
