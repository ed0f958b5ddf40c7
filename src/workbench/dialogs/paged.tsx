export { Paged } from "../sidebar/paged";
