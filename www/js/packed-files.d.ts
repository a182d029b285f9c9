declare module "packed:*" {
  const files: Record<string, string>;
  export default files;
}
