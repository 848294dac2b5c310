/** How good a ranking is, by the usual measures. Free of Spring, for the quality gate and the CLI alike. */
@NullMarked
package dev.lastro.measures.relevance;

import org.jspecify.annotations.NullMarked;
