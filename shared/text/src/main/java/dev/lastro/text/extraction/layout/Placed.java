package dev.lastro.text.extraction.layout;

import java.util.List;

/** Something that takes its turn in a page's reading order. */
sealed interface Placed permits TextSegment, Placed.Table, Placed.Rule {

    Box box();

    /** Only the left and right of a column count. */
    record Table(Box box, List<Box> columns, List<List<String>> rows) implements Placed {}

    /** A line across, which parts what is above it from what is below. */
    record Rule(Box box) implements Placed {}
}
