/** What ranking knows of each tenant's passages. Workers count it, and searches only read it. */
@NullMarked
package dev.lastro.index.statistics;

import org.jspecify.annotations.NullMarked;
