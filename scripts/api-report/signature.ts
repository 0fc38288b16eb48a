import type { ESTree } from "vite";
import type { Declaration } from "./declarations.ts";

/** Gives the name of the schema that has this shape, if one has. */
type Namer = (shape: string) => string | undefined;

/**
 * A declaration as text. The compiler spells out a zod schema's whole type wherever it is used, in hundreds of lines,
 * so a schema is shown as the shape that it parses, and one inside another by its name.
 */
export function signatureOf({ name, node, module: { source } }: Declaration, nameOf: Namer): string {
  if (node.type !== "VariableDeclarator") return source.slice(node.start, node.end).replace(/^declare /, "");
  const type = schemaTypeOf(node, source);
  return type
    ? `const ${name}: Schema<${shapeOf(type, source, nameOf)}>;`
    : `const ${source.slice(node.start, node.end)};`;
}

/** The whole shape of a declared schema, with nothing named. */
export function fullShapeOf({ node, module: { source } }: Declaration): string | undefined {
  const type = schemaTypeOf(node, source);
  return type && shapeOf(type, source);
}

function schemaTypeOf(node: ESTree.Node, source: string): ESTree.Node | undefined {
  const type = node.type === "VariableDeclarator" ? node.id.typeAnnotation?.typeAnnotation : undefined;
  return type && source.startsWith("z.Zod", type.start) ? type : undefined;
}

function shapeOf(node: ESTree.Node, source: string, nameOf?: Namer): string {
  const text = (part: ESTree.Node) => source.slice(part.start, part.end).replace(/\s+/g, " ");
  const inner = (part: ESTree.Node) => nameOf?.(shapeOf(part, source)) ?? shapeOf(part, source, nameOf);
  const block = (rows: string[]) => rows.map((row) => `\n${row}`.replaceAll("\n", "\n  ")).join("");
  const itemsOf = (list?: ESTree.Node): ESTree.Node[] =>
    list?.type === "TSTypeOperator"
      ? itemsOf(list.typeAnnotation)
      : list?.type === "TSTupleType"
        ? list.elementTypes
        : [];
  const fieldsOf = (fields?: ESTree.Node) =>
    (fields?.type === "TSTypeLiteral" ? fields.members : []).flatMap((field) =>
      field.type === "TSPropertySignature" && field.typeAnnotation
        ? { key: text(field.key), type: field.typeAnnotation.typeAnnotation }
        : [],
    );

  if (node.type !== "TSTypeReference" || !text(node.typeName).startsWith("z.Zod")) return text(node);
  const kind = text(node.typeName).slice("z.Zod".length);
  const parts = node.typeArguments?.params ?? [];
  const [first] = parts;
  if (!first) return kind.toLowerCase();
  if (kind === "Literal") return text(first);
  if (kind === "Enum" && first.type === "TSTypeLiteral")
    return fieldsOf(first)
      .map(({ type }) => text(type))
      .join(" | ");
  if (kind.endsWith("Union") && itemsOf(first).length > 0)
    return `OneOf<${block(itemsOf(first).map((item) => `${inner(item)},`))}\n>`;
  if (kind === "Object" && first.type === "TSTypeLiteral")
    return `{${block(fieldsOf(first).map(({ key, type }) => `${key}: ${inner(type)};`))}\n}`;
  return `${kind}<${parts.map(inner).join(", ")}>`;
}
