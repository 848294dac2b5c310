/** Labelled questions, and measuring search against them. */
@NullMarked
package dev.lastro.cli.evaluation;

import org.jspecify.annotations.NullMarked;
