-- The planner keeps no sample of clubs, so all get the same plans. It would take a club that is not
-- in its sample for empty, think any index that begins with the club as good as the right one, and
-- walk a newly imported club's whole log for each row of a page.
ALTER TABLE clubs ALTER club SET STATISTICS 0;
ALTER TABLE events ALTER club SET STATISTICS 0;
ALTER TABLE receipts ALTER club SET STATISTICS 0;
ALTER TABLE players ALTER club SET STATISTICS 0;
ALTER TABLE texts ALTER club SET STATISTICS 0;
ALTER TABLE tokens ALTER club SET STATISTICS 0;
ALTER TABLE sittings ALTER club SET STATISTICS 0;
ALTER TABLE hands ALTER club SET STATISTICS 0;
ALTER TABLE ledger ALTER club SET STATISTICS 0;
ALTER TABLE transfers ALTER club SET STATISTICS 0;
ALTER TABLE seasons ALTER club SET STATISTICS 0;
ALTER TABLE hand_facts ALTER club SET STATISTICS 0;
ALTER TABLE player_stretches ALTER club SET STATISTICS 0;
ALTER TABLE player_periods ALTER club SET STATISTICS 0;
ALTER TABLE rating_checkpoints ALTER club SET STATISTICS 0;
ALTER TABLE ratings ALTER club SET STATISTICS 0;
ALTER TABLE webhooks ALTER club SET STATISTICS 0;
ALTER TABLE webhook_deliveries ALTER club SET STATISTICS 0;
ALTER TABLE imports ALTER club SET STATISTICS 0;
