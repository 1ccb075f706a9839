export { runChat } from '#main/chat/run';
