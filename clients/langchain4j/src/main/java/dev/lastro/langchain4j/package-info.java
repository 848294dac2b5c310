/** Lastro as the retriever of a LangChain4j application. */
@NullMarked
package dev.lastro.langchain4j;

import org.jspecify.annotations.NullMarked;
